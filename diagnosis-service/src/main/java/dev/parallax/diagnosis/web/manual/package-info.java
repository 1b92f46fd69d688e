/** Renders the packaged manual as HTML. It uses no other part of the service. */
package dev.parallax.diagnosis.web.manual;
