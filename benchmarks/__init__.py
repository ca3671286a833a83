"""Speed, memory and strength, measured on whole processes where a target is about one."""
