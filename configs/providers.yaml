# The model providers. A provider is used only when it is named; see docs/models.md.
schema: capstone-providers/1
providers:
  - id: openai
    api: responses
    base_url: https://api.openai.com/v1
    key: OPENAI_API_KEY
    model: gpt-5.5

  - id: openai-codex
    api: responses
    base_url: https://chatgpt.com/backend-api
    path: /codex
    model: gpt-5.5
    headers: {OpenAI-Beta: responses=experimental, originator: capstone}
    oauth:
      client_id: app_EMoamEEZ73f0CkXaXp7hrann # public: PKCE takes the place of a secret
      authorize_url: https://auth.openai.com/oauth/authorize
      token_url: https://auth.openai.com/oauth/token
      redirect_url: http://localhost:1455/auth/callback
      scopes: [openid, profile, email, offline_access]
      parameters: {id_token_add_organizations: "true", codex_cli_simplified_flow: "true", originator: capstone}

  - id: anthropic
    api: messages
    base_url: https://api.anthropic.com
    key: ANTHROPIC_API_KEY
    model: claude-sonnet-5-5

  - id: minimax
    api: messages
    base_url: https://api.minimax.io/anthropic
    key: MINIMAX_API_KEY
    model: MiniMax-M2.7

  - id: openrouter
    api: chat
    base_url: https://openrouter.ai/api/v1
    key: OPENROUTER_API_KEY
    model: moonshotai/kimi-k2.6

  - id: deepseek
    api: chat
    base_url: https://api.deepseek.com
    key: DEEPSEEK_API_KEY
    model: deepseek-v4-pro
    quirks: [max_tokens, needs_reasoning]

  - id: ollama
    api: chat
    base_url: http://127.0.0.1:11434/v1
    quirks: [max_tokens, truncates_silently]

  - id: llama.cpp
    aliases: [llamacpp, llama-cpp]
    api: chat
    base_url: http://127.0.0.1:8080/v1
    model: default # the server has one model, and ignores this name

  - id: vllm
    api: chat
    base_url: http://127.0.0.1:8000/v1
