package dev.parallax.diagnosis.http;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;

/** An error, as RFC 9457 writes it. */
public record Problem(String type, String title, int status, String detail) {
    public static final String MEDIA_TYPE = "application/problem+json";

    public static WebApplicationException badRequest(String detail) {
        return of(Response.Status.BAD_REQUEST, detail);
    }

    public static WebApplicationException notFound(String detail) {
        return of(Response.Status.NOT_FOUND, detail);
    }

    public static WebApplicationException conflict(String detail) {
        return of(Response.Status.CONFLICT, detail);
    }

    public static WebApplicationException of(Response.StatusType status, String detail) {
        return new WebApplicationException(detail, response(status, detail).build());
    }

    public static Response.ResponseBuilder response(Response.StatusType status, String detail) {
        return Response.status(status).type(MEDIA_TYPE).entity(describing(status, detail));
    }

    public static Problem describing(Response.StatusType status, String detail) {
        return new Problem("about:blank", status.getReasonPhrase(), status.getStatusCode(), detail);
    }
}
