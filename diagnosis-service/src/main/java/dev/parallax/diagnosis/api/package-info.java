/** The REST routes and their OpenAPI description. They may use the stores, {@code access} and {@code http}. */
package dev.parallax.diagnosis.api;
