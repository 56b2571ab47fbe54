"""What a model writes: drafts of rules, second opinions on them, and stories. Code checks all of it."""
