"""Selection for the model that will be trained."""
