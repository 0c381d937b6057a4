"""What practitioners call: options in, a result out."""
