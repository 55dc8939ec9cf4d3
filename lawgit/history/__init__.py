"""Questions about what the law said, and when: status, show, log, diff, blame and grep."""
