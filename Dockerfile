FROM python:3.12-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY service service
COPY migrations migrations
COPY examples examples
RUN python -m venv /opt/truetalent
RUN /opt/truetalent/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.12-slim
RUN useradd --create-home --uid 10001 truetalent && install -d -o truetalent -m 700 /data
COPY --from=build /opt/truetalent /opt/truetalent
ENV PATH=/opt/truetalent/bin:$PATH
ENV TRUETALENT_DATABASE_URL=sqlite:////data/truetalent.db
USER truetalent
VOLUME /data
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=40s \
    CMD ["python", "-c", "import http.client as h, sys; c = h.HTTPConnection('127.0.0.1', 8000, timeout=4); c.request('GET', '/health/ready'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["truetalent"]
# With no TRUETALENT_API_KEYS this refuses to start, rather than serve whoever can reach the port.
CMD ["serve", "--host", "0.0.0.0"]
