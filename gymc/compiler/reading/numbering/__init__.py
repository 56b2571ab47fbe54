"""Which numbers in a document are the labels of its provisions."""
