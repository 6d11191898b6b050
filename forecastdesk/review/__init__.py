"""Journal and selection in; arrays, figures and sentences out."""
