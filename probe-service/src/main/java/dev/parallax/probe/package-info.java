/**
 * The probe service: it connects the collectors to Kafka. It may use the collectors and messaging, and judges nothing.
 */
package dev.parallax.probe;
