"""Whatever answers a prompt. Only `policies.local` imports torch."""
