"""The only package that talks to Z3: proving, finding models, and instantiating quantifiers."""
