//! Spotter's language-model client and prompts.
