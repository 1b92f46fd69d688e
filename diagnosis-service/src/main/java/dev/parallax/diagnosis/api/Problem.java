package dev.parallax.diagnosis.api;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;

/** An error, as RFC 9457 writes it. */
public record Problem(String type, String title, int status, String detail) {
    static final String MEDIA_TYPE = "application/problem+json";

    static WebApplicationException badRequest(String detail) {
        return new WebApplicationException(
                response(Response.Status.BAD_REQUEST, detail).build());
    }

    static WebApplicationException notFound(String detail) {
        return new WebApplicationException(
                response(Response.Status.NOT_FOUND, detail).build());
    }

    static WebApplicationException conflict(String detail) {
        return new WebApplicationException(
                response(Response.Status.CONFLICT, detail).build());
    }

    static Response.ResponseBuilder response(Response.StatusType status, String detail) {
        return Response.status(status)
                .type(MEDIA_TYPE)
                .entity(new Problem("about:blank", status.getReasonPhrase(), status.getStatusCode(), detail));
    }
}
