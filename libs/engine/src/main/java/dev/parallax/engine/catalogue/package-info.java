/** The one list of causes, in order of precedence. It may use every rule, and no rule uses it. */
package dev.parallax.engine.catalogue;
