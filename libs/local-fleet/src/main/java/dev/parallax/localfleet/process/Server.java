package dev.parallax.localfleet.process;

import java.io.IOException;

/** A program that runs as a child process until it is stopped. */
public interface Server {
    /** Names it in messages, and names its log. */
    String name();

    /** Makes what it needs on disk, and says how to run it. Called before every start. */
    LaunchCommand prepare() throws IOException;

    /** Whether the process with this id is serving by now. */
    boolean isReady(long pid);
}
