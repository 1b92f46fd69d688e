package dev.parallax.cli.explain;

import picocli.CommandLine.Command;

@Command(name = "explain")
public final class ExplainCommand {}
