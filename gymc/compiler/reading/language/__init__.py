"""What the reader knows about languages and their writing."""
