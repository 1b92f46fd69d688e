/** The silences that mute alerts. It uses only core. */
package dev.parallax.channels.silence;
