/** Repeats and retries work on threads of its own. It uses no other part of messaging. */
package dev.parallax.messaging.worker;
