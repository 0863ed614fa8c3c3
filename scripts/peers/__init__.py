"""launchmap beside Kernel Tuner and nvbench. Start with run.sh."""
