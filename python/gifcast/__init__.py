"""The `gifcast` command. Programs talk to it through pipes, so there is nothing to import."""
