package dev.parallax.diagnosis.http;

/**
 * Marks a record that a route takes as its body. {@link JsonBodyReader} holds a request to its components, and the
 * message of an {@link IllegalArgumentException} from its constructor is the detail of a 400.
 */
public interface JsonBody {}
