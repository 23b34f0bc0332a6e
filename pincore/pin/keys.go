package pin

import "encoding/json"

// Set gives the key of this name a value: a string, bool or []string, as its field takes.
// A value of another type clears the field. A key with no field goes into Other.
func (p *Pin) Set(key string, value any) {
	text, _ := value.(string)
	list, _ := value.([]string)
	if text != "" {
		list = []string{text}
	}
	switch key {
	case "route":
		p.Route = text
	case "model":
		p.Model = text
	case "providers":
		p.Providers = list
	case "allow_fallbacks":
		p.AllowFallbacks = value == true
	case "data_policy":
		p.DataPolicy = text
	case "attest":
		p.Attest = text
	case "on_mismatch":
		p.OnMismatch = text
	case "accept_served":
		p.AcceptServed = list
	case "gateway_model":
		p.GatewayModel = text
	case "gateway_url":
		p.GatewayURL = text
	default:
		p.setOther(key, value)
	}
}

func (p *Pin) setOther(key string, value any) {
	if value == nil {
		delete(p.Other, key)
		return
	}
	if p.Other == nil {
		p.Other = map[string]any{}
	}
	p.Other[key] = value
}

// MarshalJSON writes one object with the fields and the entries of Other.
func (p Pin) MarshalJSON() ([]byte, error) {
	type fields Pin
	object, err := json.Marshal(fields(p))
	if err != nil || len(p.Other) == 0 {
		return object, err
	}
	other, err := json.Marshal(p.Other)
	if err != nil {
		return nil, err
	}
	// The two objects become one: {a} and {b} give {a,b}.
	object[len(object)-1] = ','
	return append(object, other[1:]...), nil
}
