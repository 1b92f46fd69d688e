/**
 * What all providers share: queues, retries, paging and listings. It may use {@code wire}, and knows no single
 * provider.
 */
package dev.parallax.collectors.provider;
