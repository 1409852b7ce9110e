"""Rules for a verb in the wrong form, which leave its tense as it is."""
