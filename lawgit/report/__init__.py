"""Pages and plots, composed from the answers of several features."""
