package dev.parallax.cli.alert;

import picocli.CommandLine.Command;

@Command(name = "test-alert")
public final class TestAlertCommand {}
