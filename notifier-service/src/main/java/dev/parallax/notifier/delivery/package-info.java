/**
 * Queues alerts in PostgreSQL, and sends each until it is delivered or given up. It may use the channels and
 * messaging.
 */
package dev.parallax.notifier.delivery;
