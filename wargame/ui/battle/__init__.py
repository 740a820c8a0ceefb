"""The battle screen. It handles shapes of decision and knows no rule."""
