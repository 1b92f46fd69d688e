package dev.parallax.cli.demo;

import picocli.CommandLine.Command;

@Command(name = "demo")
public final class DemoCommand {}
