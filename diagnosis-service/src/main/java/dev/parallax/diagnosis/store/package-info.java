/** Facts, targets, incidents and the outbox in PostgreSQL. It may use the engine and messaging, and knows no route. */
package dev.parallax.diagnosis.store;
