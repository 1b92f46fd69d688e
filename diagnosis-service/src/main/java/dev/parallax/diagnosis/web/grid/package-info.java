/** Lays out names by vantage. It may use the API's views and the engine's reports. */
package dev.parallax.diagnosis.web.grid;
