"""Source → provisions → executable rules → scenarios → tasks → splits. `pipeline.py` is the whole build."""
