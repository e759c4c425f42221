"""Perplexity and Azure AI Search, each through its maker's SDK, imported when first used."""

import re
from typing import Annotated

from pydantic import AliasChoices, BaseModel, Field, SecretStr, field_validator
from pydantic_settings import NoDecode

from recovered.contract.settings import Settings
from recovered.contract.steps import KnowledgeSource

MAX_RESULTS = 5
PERPLEXITY_MOST = 20
"""Of domains in a filter, and of results."""
ANY_DOMAIN = "*"
TRUSTED_DOMAINS = (
    *("nhs.uk", "nih.gov", "medlineplus.gov", "cdc.gov", "who.int", "mayoclinic.org"),
    *("mind.org.uk", "mentalhealth.org.uk", "beateatingdisorders.org.uk", "bodywhys.ie"),
    *("insideoutinstitute.org.au", "butterfly.org.au"),
)
_WEB_PAGE = re.compile(r"\s*(https?:)?//", re.IGNORECASE)
_OWN_STORAGE = re.compile(
    r"https?://[\w.-]+\.(core\.(windows\.net|usgovcloudapi\.net|chinacloudapi\.cn)"
    r"|storage\.azure\.net|fabric\.microsoft\.com|sharepoint\.com)/",
    re.IGNORECASE,
)


class KnowledgeSettings(Settings):
    knowledge: KnowledgeSource = "local"
    knowledge_timeout: float = Field(default=4, gt=0, le=60)
    knowledge_domains: Annotated[tuple[str, ...], NoDecode] = TRUSTED_DOMAINS
    knowledge_text_field: str = "content"
    knowledge_title_field: str = "title"
    knowledge_url_field: str = "url"
    perplexity_key: SecretStr | None = Field(default=None, validation_alias="PERPLEXITY_API_KEY")
    perplexity_url: str | None = Field(default=None, validation_alias="PERPLEXITY_BASE_URL")
    azure_endpoint: str | None = Field(
        default=None,
        validation_alias=AliasChoices("AZURE_SEARCH_SERVICE_ENDPOINT", "AZURE_SEARCH_ENDPOINT"),
    )
    azure_index: str | None = Field(
        default=None, validation_alias=AliasChoices("AZURE_SEARCH_INDEX_NAME", "AZURE_SEARCH_INDEX")
    )
    azure_key: SecretStr | None = Field(
        default=None, validation_alias=AliasChoices("AZURE_SEARCH_API_KEY", "AZURE_SEARCH_KEY")
    )

    @field_validator("knowledge_domains", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.lower().replace(",", " ").split() if isinstance(value, str) else value


class Passage(BaseModel, frozen=True):
    """One search result. Only a document from the operator's own index may have no address."""

    title: str
    text: str
    url: str | None


class NotConfiguredError(Exception):
    """The message names the variables to set."""


def _search_perplexity(query: str, settings: KnowledgeSettings) -> list[Passage]:
    if settings.perplexity_key is None:
        raise NotConfiguredError("PERPLEXITY_API_KEY")
    from perplexity import Perplexity

    domains = settings.knowledge_domains
    # With too many to send, more results are asked for, and vetting alone keeps to the list.
    too_many = len(domains) > PERPLEXITY_MOST
    most = PERPLEXITY_MOST if too_many else MAX_RESULTS
    with Perplexity(
        api_key=settings.perplexity_key.get_secret_value(),
        base_url=settings.perplexity_url,
        timeout=settings.knowledge_timeout,
        max_retries=0,
    ) as client:
        reply = client.search.create(
            query=query,
            max_results=most,
            search_domain_filter=None if too_many or ANY_DOMAIN in domains else list(domains),
        )
    return [
        Passage(title=result.title, text=result.snippet, url=result.url)
        for result in reply.results[:most]
        if result.url
    ]


def _public_address(address: str) -> str | None:
    """Where the operator keeps a file is no site to trust or to show, and may hold a token."""
    return address if _WEB_PAGE.match(address) and not _OWN_STORAGE.match(address) else None


def _search_azure(query: str, settings: KnowledgeSettings) -> list[Passage]:
    if not (settings.azure_endpoint and settings.azure_index and settings.azure_key):
        raise NotConfiguredError(
            "AZURE_SEARCH_SERVICE_ENDPOINT, AZURE_SEARCH_INDEX_NAME and AZURE_SEARCH_API_KEY"
        )
    from azure.core.credentials import AzureKeyCredential
    from azure.search.documents import SearchClient

    with SearchClient(
        settings.azure_endpoint,
        settings.azure_index,
        AzureKeyCredential(settings.azure_key.get_secret_value()),
        connection_timeout=settings.knowledge_timeout,
        read_timeout=settings.knowledge_timeout,
        retry_total=0,
    ) as client:
        # One page, so that a search is one request whatever the reply offers next.
        documents = list(next(client.search(query, top=MAX_RESULTS).by_page()))
    return [
        Passage(
            title=document.get(settings.knowledge_title_field) or settings.azure_index,
            text=document.get(settings.knowledge_text_field) or "",
            url=_public_address(document.get(settings.knowledge_url_field) or ""),
        )
        for document in documents[:MAX_RESULTS]
    ]


PROVIDERS = {
    "perplexity": ("Perplexity", _search_perplexity),
    "azure-search": ("Azure AI Search", _search_azure),
}
"""The name of each, and its search."""
