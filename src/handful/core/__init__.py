"""Input checks, distances, neighbours and lasso coding, shared by every estimator."""
