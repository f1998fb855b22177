"""Training the model that weighs a language model as the other possible author."""
