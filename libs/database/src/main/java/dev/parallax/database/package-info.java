/** How a service uses PostgreSQL, so that it outlasts hung replicas and failovers, and works behind a pooler. */
package dev.parallax.database;
