# The full image has a compiler, which phevaluator needs on ARM, where it has no wheel.
FROM python:3.13 AS build
WORKDIR /source
RUN python -m venv /opt/ganbate
COPY requirements.txt .
RUN /opt/ganbate/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/ganbate/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --uid 10001 ganbate && install -d -o ganbate -m 700 /data
COPY --from=build /opt/ganbate /opt/ganbate
ENV PATH=/opt/ganbate/bin:$PATH GANBATE_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["ganbate"]
CMD ["serve", "--host", "0.0.0.0"]
