/** CoreDNS's Corefile, parsed. It uses only DNS values. */
package dev.parallax.core.cluster;
