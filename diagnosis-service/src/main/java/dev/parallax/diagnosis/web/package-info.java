/** The pages and their forms. They may use the rest of the service, and nothing uses them. */
package dev.parallax.diagnosis.web;
