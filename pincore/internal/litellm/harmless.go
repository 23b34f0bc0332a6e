package litellm

// This file lists the keys that cannot change where a prompt goes. Any key that is not here is not understood.
// The lists follow LiteLLM 1.82, and its manual.

var topLevel = mapping{
	harmless: [][]string{{
		// These are read elsewhere.
		"include", "model_list", "general_settings", "litellm_settings", "router_settings", "credential_list",
		// These serve other endpoints than a harness's.
		"assistant_settings", "files_settings", "finetune_settings",
		"x-*", "_*", ".*",
	}},
	rules: map[string]rule{"environment_variables": variables.check},
}

// otherSections are the top-level keys that LiteLLM reads, and that are not known to be harmless.
var otherSections = []string{
	"agent*", "callback_settings", "default_vertex_config", "guardrails", "mcp_*", "policies", "policy_attachments",
	"prompts", "search_tools", "vector_store_registry", "worker_registry",
}

var variables = mapping{harmless: [][]string{{
	"*_KEY", "*_KEY_ID", "*_SECRET", "*_TOKEN", "*_PASSWORD", "*_USERNAME", "DATABASE_*", "REDIS_*",
	"LITELLM_LICENSE", "LITELLM_LOCAL_MODEL_COST_MAP", "LITELLM_LOG", "LITELLM_MODE", "OR_APP_NAME", "OR_SITE_URL", "TZ",
}}}

// quantities are harmless in any mapping, as long as the value is a number.
var quantities = []string{
	"*_budget", "*_interval", "*_limit", "*_mb", "*_retries", "*_seconds", "*_size", "*_threshold",
	"*_time", "*_timeout", "*_tokens", "*_ttl", "*_rpm", "*_tpm", "max_*",
}

var limits = []string{
	"allowed_fails", "allowed_fails_policy", "budget_duration", "cooldown_time", "max_budget", "max_fallbacks",
	"max_parallel_requests", "max_retries", "num_retries", "request_timeout", "retry_after", "retry_policy",
	"retry_strategy", "rpm", "rpd", "soft_budget", "stream_timeout", "timeout", "tpm", "tpd",
}

var redis = []string{
	"redis_db", "redis_host", "redis_password", "redis_port", "redis_startup_nodes", "redis_url", "redis_username",
}

// everyday are harmless in both general_settings and litellm_settings. Configs often have them in the wrong one.
var everyday = []string{
	"cors*", "debug", "default_end_user_params", "drop_params", "json_logs", "log_level", "master_key", "port",
	"set_verbose", "telemetry", "timezone",
}

// keyDefaults leaves out aliases and metadata, with which a key can reroute or log its calls.
var keyDefaults = mapping{harmless: [][]string{limits, {"duration", "models", "team_id"}}}

var generalSettings = mapping{
	harmless: [][]string{limits, everyday, {
		// Keys and access.
		"admin_only_routes", "allow_user_auth", "allowed_ips", "allowed_routes", "auto_redirect_ui_login_to_sso",
		"default_team_disabled", "disable_adding_master_key_hash_to_db", "disable_master_key_return", "enable_jwt_auth",
		"enable_oauth2_auth", "enable_oauth2_proxy_auth", "enforce_rbac", "enforce_user_param", "enforced_params",
		"key_management_settings", "key_management_system", "litellm_jwtauth", "litellm_key_header_name",
		"litellm_license", "oauth2_config_mappings", "public_routes", "reject_clientside_metadata_tags",
		"role_permissions", "service_account_settings", "ui_access_mode", "use_azure_key_vault", "use_google_kms",
		"use_x_forwarded_for", "user_api_key_cache_ttl", "user_header_mappings", "user_header_name",
		"disable_env_credential_login", "litellm_salt_key", "salt_key", "proxy_base_url",
		// The database.
		"allow_requests_on_db_unavailable", "database_*", "disable_error_logs",
		"disable_prisma_schema_update", "disable_reset_budget", "disable_spend_logs", "disable_spend_updates",
		"maximum_spend_logs_*", "proxy_batch_*", "proxy_budget_rescheduler_*", "supported_db_objects",
		"use_redis_transaction_buffer",
		// Limits and health checks.
		"always_include_stream_usage", "background_health_checks", "disable_retry_on_max_parallel_request_limit_error",
		"global_max_parallel_requests", "health_check_*", "token_rate_limit_type", "use_shared_health_check",
		// What alerts hold is judged with litellm_settings.
		"alert_to_webhook_url", "alert_type_config", "alert_types", "alerting", "alerting_args", "spend_report_frequency",
		// Models for other endpoints than a harness's.
		"embedding_model", "image_generation_model", "moderation_model",
	}},
	rules: map[string]rule{
		"store_model_in_db":           whenOff("lets the gateway's database add entries and settings"),
		"store_prompts_in_spend_logs": whenOff("keeps prompts in the gateway's database"),
		"completion_model":            whenOff("may take the place of every alias"),

		"allow_client_side_credentials":     whenOff("lets a client choose the host"),
		"forward_client_headers_to_llm_api": whenOff(notKnown),
		"default_key_generate_params":       keyDefaults.check,
		"infer_model_from_keys":             whenOff(notKnown),
	},
}

var callbacks = whenAmong("may hand prompts to another service, or to code",
	"prometheus", "prometheus_system", "dynamic_rate_limiter", "dynamic_rate_limiter_v3")

var fallbackLists = []string{"fallbacks", "default_fallbacks", "context_window_fallbacks", "content_policy_fallbacks"}

var librarySettings = mapping{
	harmless: [][]string{limits, everyday, fallbackLists, {
		"model_alias_map",
		// The form of requests.
		"add_function_to_prompt", "disable_add_*", "disable_copilot_system_to_assistant", "disable_stop_sequence_limit",
		"enable_json_schema_validation", "enable_preview_features", "modify_params",
		"reasoning_auto_summary", "return_response_headers",
		// Connections.
		"disable_aiohttp_transport", "disable_hf_tokenizer_download", "disable_token_counter",
		"enable_azure_ad_token_refresh", "force_ipv4", "ssl_certificate", "ssl_ecdh_curve", "use_aiohttp_transport",
		// The gateway's own logs and metrics.
		"custom_prometheus_*", "disable_streaming_logging", "global_disable_no_log_param",
		"langfuse_default_tags", "prometheus_*", "redact_messages_in_exceptions", "redact_user_api_key_info",
		"require_auth_for_metrics_endpoint", "service_callback", "service_callbacks", "store_audit_logs",
		"suppress_debug_info", "turn_off_message_logging",
		// Budgets, prices and users.
		"*_budget_duration", "check_provider_endpoint", "cost_discount_config", "cost_margin_config",
		"default_internal_user_params", "default_team_params", "disable_end_user_cost_tracking*",
		"enable_end_user_cost_tracking*", "extra_spend_tag_headers", "include_cost_in_streaming_usage",
		"key_generation_settings", "max_end_user_budget_id", "priority_reservation*", "public_model_groups*",
		"tag_budget_config", "upperbound_key_generate_params",
		// What is cached where is in cache_params.
		"cache", "caching", "enable_caching_on_provider_specific_optional_params", "enable_redis_auth_cache",
	}},
	rules: map[string]rule{
		"callbacks": callbacks, "success_callback": callbacks, "failure_callback": callbacks,
		"cache_params":                cacheParams.check,
		"default_key_generate_params": keyDefaults.check,
		"ssl_verify":                  checkCertificates,
		"log_raw_request_response":    whenOff("hands whole requests to the callbacks"),
	},
}

var cacheParams = mapping{
	harmless: [][]string{redis, {
		"db", "disk_cache_dir", "host", "mode", "namespace", "password", "port", "sentinel_nodes", "sentinel_password",
		"service_name", "socket_*", "ssl", "ssl_*", "supported_call_types", "ttl", "url", "username",
	}},
	rules: map[string]rule{
		"type": whenAmong("may send prompts or answers to another service", "local", "redis", "disk"),
	},
}

var routerSettings = mapping{
	harmless: [][]string{limits, redis, fallbackLists, {
		"model_group_alias",
		// These choose among the entries of one name, and all of those are checked.
		"default_priority", "disable_cooldowns", "enable_pre_call_check", "enable_pre_call_checks",
		"enable_tag_filtering", "model_group_affinity_config", "model_group_retry_policy", "optional_pre_call_checks",
		"provider_budget_config", "routing_strategy", "routing_strategy_args", "tag_filtering_match_any",
		"cache_responses", "debug_level", "ignore_invalid_deployments", "set_verbose",
	}},
	rules: map[string]rule{"default_litellm_params": defaultParams.check, "cache_kwargs": cacheParams.check},
}

var sampling = []string{
	"cache_control", "chat_template_kwargs", "enable_thinking", "frequency_penalty", "include_reasoning", "logit_bias",
	"logprobs", "max_completion_tokens", "max_tokens", "min_p", "n", "output_config",
	"num_batch", "num_ctx", "num_gpu", "num_predict", "num_thread",
	"parallel_tool_calls", "presence_penalty", "reasoning", "reasoning_effort", "repeat_penalty", "repetition_penalty",
	"response_format", "safety_settings", "seed", "stop", "stream", "stream_options", "temperature", "think", "thinking",
	"tool_choice", "top_a", "top_k", "top_logprobs", "top_p", "transforms", "usage", "user", "verbosity",
}

var keys = []string{
	"api_key", "api_version", "aws_access_key_id", "aws_external_id", "aws_profile_name", "aws_role_name",
	"aws_secret_access_key", "aws_session_name", "aws_session_token", "aws_web_identity_token", "azure_ad_token",
	"azure_password", "azure_scope", "azure_username", "client_id", "client_secret", "organization", "tenant_id",
	"vertex_credentials", "vertex_project",
}

var credentialValues = mapping{harmless: [][]string{keys}}

var bookkeeping = []string{
	"allowed_openai_params", "base_model", "cache", "cache_control_injection_points", "caching", "drop_params",
	"input_cost_per_*", "keep_alive", "merge_reasoning_content_in_choices", "model_info", "modify_params", "no-log",
	"order", "output_cost_per_*", "region_name", "supports_*", "tag_regex", "tags", "weight",
}

var defaultParams = mapping{
	harmless: [][]string{limits, sampling, bookkeeping},
	rules:    map[string]rule{"extra_body": extraBody.check, "additional_drop_params": checkDroppedParams},
}

var entryKeys = mapping{harmless: [][]string{limits, bookkeeping, {"model_name", "litellm_params", "description"}}}

var entryParams = mapping{
	harmless: [][]string{limits, sampling, bookkeeping, keys, {
		// A Deployment holds these.
		"model", "api_base", "base_url", "aws_region_name", "vertex_location",
		"litellm_credential_name",
	}},
	rules: map[string]rule{
		"extra_body": extraBody.check, "provider": routing.check,
		"custom_llm_provider": checkWord,
		"extra_headers":       checkHeaders, "headers": checkHeaders,
		"additional_drop_params": checkDroppedParams,
		"ssl_verify":             checkCertificates,
		"fallbacks":              always(FallsBack, fallsBack),
		"models":                 always(FallsBack, fallsBack),
		"silent_model":           always(Copies, "copies each call to another model"),
	},
}

var extraBody = mapping{
	harmless: [][]string{sampling},
	rules:    map[string]rule{"provider": routing.check, "models": always(FallsBack, fallsBack)},
}

// routing is OpenRouter's provider object. The first five keys are held against the pin, and the rest only narrow it.
var routing = mapping{harmless: [][]string{{
	"only", "order", "allow_fallbacks", "data_collection", "zdr",
	"enforce_distillable_text", "ignore", "max_price", "preferred_*", "quantizations", "require_parameters", "sort",
}}}

var headers = []string{
	"anthropic-beta", "anthropic-version", "anthropic-workspace-id", "api-key", "authorization", "http-referer",
	"openai-organization", "openai-project", "user-agent",
	"x-anthropic-beta", "x-api-key", "x-openrouter-title", "x-title",
}
