"""Bills and drafts as people pass them around: typeset, in Word, typed or pasted."""
