//go:build editors

package editors_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

type object = map[string]any

type toolCall struct {
	name  string
	input object
}

// modelAPI stands in for Anthropic's Messages API. Its model makes the calls in turn, and then stops.
type modelAPI struct {
	calls []toolCall
	mutex sync.Mutex
	// messages are those of the request that followed the last call.
	messages string
}

func (api *modelAPI) lastMessages() string {
	api.mutex.Lock()
	defer api.mutex.Unlock()
	return api.messages
}

func (api *modelAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct{ Tools, Messages json.RawMessage }
	if !strings.HasSuffix(r.URL.Path, "/messages") || json.NewDecoder(r.Body).Decode(&request) != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	// A request without the tools is a side job, such as finding a title.
	hasTools := strings.Contains(string(request.Tools), `"name":"`+api.calls[0].name+`"`)
	made := strings.Count(string(request.Messages), `"tool_use_id"`)
	if hasTools && made < len(api.calls) {
		call := api.calls[made]
		block := object{"type": "tool_use", "id": fmt.Sprint("call_", made), "name": call.name, "input": object{}}
		streamReply(w, "tool_use", block, object{"type": "input_json_delta", "partial_json": toJSON(call.input)})
		return
	}
	if hasTools {
		api.mutex.Lock()
		api.messages = string(request.Messages)
		api.mutex.Unlock()
	}
	streamReply(w, "end_turn", object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "Done."})
}

// streamReply sends a message of one block.
func streamReply(w io.Writer, stopReason string, block, delta object) {
	usage := object{"input_tokens": 1, "output_tokens": 1}
	message := object{"id": "reply_" + toJSON(block["id"]), "role": "assistant", "content": []any{}, "usage": usage}
	for _, event := range []object{
		{"type": "message_start", "message": message},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stopReason}, "usage": usage},
		{"type": "message_stop"},
	} {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], toJSON(event))
	}
}

func toJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}
