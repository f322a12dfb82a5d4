# Untested: this file has not been built. See docs/deploying.md.
FROM python:3.13-slim
COPY . /source
RUN pip install --no-cache-dir --requirement /source/requirements.txt /source \
    && useradd --create-home regulars \
    && install --directory --owner regulars /data
USER regulars
ENV REGULARS_DATA_DIR=/data HF_HOME=/data/models
VOLUME /data
EXPOSE 8000
CMD ["regulars", "serve", "--host", "0.0.0.0"]
