package openrouter_test

import (
	"slices"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/openrouter"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

func TestBuildFromRowsWithoutTags(t *testing.T) {
	const id = "acme/big-1"
	var replies openrouter.Replies
	for _, slug := range []string{"a", "b", "c", "d"} {
		name := "The " + slug
		replies.Providers.Data = append(replies.Providers.Data, openrouter.ProviderRow{Slug: slug, Name: name})
		if slug != "c" {
			row := openrouter.EndpointRow{ModelID: id, ProviderName: name}
			replies.ZeroRetention.Data = append(replies.ZeroRetention.Data, row)
		}
	}
	rows := []openrouter.EndpointRow{
		{Tag: "a/fp8"}, {Tag: "a/zdr"}, {Tag: "b"}, {Tag: "b"}, {ProviderName: "The c", Tag: "c-turbo"},
	}
	replies.Endpoints = map[string]openrouter.Reply[openrouter.ModelRow]{
		id: {Data: openrouter.ModelRow{Endpoints: rows}},
	}
	text, err := openrouter.Build(replies, nil, time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	built, _ := catalog.Parse(text)
	want := []catalog.Endpoint{
		{Tag: "a/fp8", Provider: "a", Retention: catalog.ZeroUnconfirmed},
		{Tag: "a/zdr", Provider: "a", Retention: catalog.ZeroUnconfirmed},
		{Tag: "b", Provider: "b", Retention: catalog.ZeroCaveatUnknown},
		{Tag: "c-turbo", Provider: "c"},
		{Tag: "d", Provider: "d", Retention: catalog.ZeroCaveatUnknown},
	}
	if model, _ := built.Model(id); !slices.Equal(model.Endpoints, want) {
		t.Errorf("got %+v, want %+v", model.Endpoints, want)
	}
}
