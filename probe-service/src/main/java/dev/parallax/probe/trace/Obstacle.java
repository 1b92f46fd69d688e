package dev.parallax.probe.trace;

/** Ends a trace as blind: what stopped it says nothing about the name. */
final class Obstacle extends RuntimeException {
    private static final long serialVersionUID = 1;

    Obstacle(String reason) {
        super(reason, null, false, false);
    }
}
