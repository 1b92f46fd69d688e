/** Deletes history that is past its retention. It may use the stores. */
package dev.parallax.diagnosis.retention;
