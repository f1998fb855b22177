"""The genetic algorithm, and the first stage that tunes each strategy with it."""
