package spell

import (
	"strings"
	"testing"
)

func TestAnotherMeaningIsNoMisspelling(t *testing.T) {
	for pair := range strings.FieldsSeq(`
		disallowed_tools:allowed_tools unallowed_tools:allowed_tools no_auto_accept:auto_accept noAutoAccept:auto_accept
		no-auto-accept:auto_accept noautoaccept:auto_accept auto_no_accept:auto_accept non_overlap:on_overlap
		no_overlap:on_overlap not_harvest_trajectory:harvest_trajectory no_allowed_tool:allowed_tools unabled:enabled
		!deepinfra:deepinfra -deepinfra:deepinfra ^deepinfra:deepinfra ~deepinfra:deepinfra no-deepinfra:deepinfra
		secure:insecure prompts:omit_prompts emit_prompts:omit_prompts min_turns:max_turns minturns:max_turns
		pre_run_hooks_list:post_run_hooks_list include_paths:exclude_paths any-collection:deny-collection
		export_all:import_all us-east:us-west @biweekly:@weekly
		timeout_ms:timeout timeoutms:timeout timeoutMs:timeout timeout_s:timeout restart_delay_ms:restart_delay
		hours_shutdown_timeout_min:hours_shutdown_timeout max_body_mb:max_body max_file_kb:max_file_mb
		input_per_ktok:input_per_mtok input_per_tok:input_per_mtok max_cost_aud:max_cost_usd
		worker-2:worker-1 worker-12:worker-1-2 worker:worker-1 model2:model fp4:fp8`) {
		word, known, _ := strings.Cut(pair, ":")
		if _, found := Nearest(word, []string{known}); found || Near(word, known) || !Contradicts(word, known) {
			t.Errorf("%q was taken for %q", word, known)
		}
	}
}

func TestSlipsInMeaningfulWordsAreMisspellings(t *testing.T) {
	for pair := range strings.FieldsSeq(`
		omti_prompts:omit_prompts omit_prompt:omit_prompts mx_turns:max_turns max_turn_s:max_turns enable:enabled
		nabled:enabled notfy:notify descripton:description depinfra:deepinfra --model:model on_overlapp:on_overlap
		max_runs_per_days:max_runs_per_day operating_hour:operating_hours max_cost_ud:max_cost_usd @dayly:@daily
		harnes_d:harness_d wroker-12:worker-12 glm-5-3:glm-5.3 deny-colection:deny-collection
		inpt_per_mtok:input_per_mtok`) {
		word, known, _ := strings.Cut(pair, ":")
		if _, found := Nearest(word, []string{known}); !found || !Near(word, known) {
			t.Errorf("%q was not taken for %q", word, known)
		}
	}
}
