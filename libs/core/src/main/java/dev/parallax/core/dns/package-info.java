/** Names, questions, addresses and the outcomes of a lookup. These values need no other part of Parallax. */
package dev.parallax.core.dns;
