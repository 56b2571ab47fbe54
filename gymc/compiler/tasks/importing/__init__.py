"""Task files: rows in any of the known forms → tasks → splits."""
