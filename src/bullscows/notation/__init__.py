"""Reading what people type and paste."""
