package dev.parallax.collectors.kubernetes;

import com.google.common.net.UrlEscapers;
import org.jspecify.annotations.Nullable;

/**
 * Some objects of one resource.
 *
 * @param namespace null for all
 * @param selector a query parameter, or empty
 */
record ObjectSelection(Resource resource, @Nullable String namespace, String selector) {
    static ObjectSelection all(Resource resource) {
        return new ObjectSelection(resource, null, "");
    }

    static ObjectSelection named(Resource resource, String namespace, String name) {
        return new ObjectSelection(resource, namespace, parameter("fieldSelector", "metadata.name=" + name));
    }

    static ObjectSelection labelled(Resource resource, String namespace, String labels) {
        return new ObjectSelection(resource, namespace, parameter("labelSelector", labels));
    }

    static ObjectSelection endpointsOf(String namespace, String service) {
        return labelled(Resource.ENDPOINT_SLICES, namespace, "kubernetes.io/service-name=" + service);
    }

    static String parameter(String name, String value) {
        return "&" + name + "=" + UrlEscapers.urlFormParameterEscaper().escape(value);
    }

    String path(String query) {
        return resource.path(namespace) + "?" + query + selector;
    }

    /** The right that a verb needs, such as "list pods in kube-system". */
    String right(String verb) {
        return verb + " " + resource.title() + (namespace == null ? "" : " in " + namespace);
    }
}
