"""The trusted core: it turns programs into obligations, and alone says `proved`."""
