"""The odds of the solitaire Once In A Lifetime and its variations."""
