<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:cim="http://iec.ch/TC57/2013/CIM-schema-cim16#" xmlns:md="http://iec.ch/TC57/61970-552/ModelDescription/1#">
<md:FullModel rdf:about="urn:uuid:border-TP"><md:Model.profile>http://entsoe.eu/CIM/Topology/4/1</md:Model.profile><md:Model.modelingAuthoritySet>example</md:Model.modelingAuthoritySet></md:FullModel>
<cim:TopologicalNode rdf:ID="_NA"><cim:IdentifiedObject.name>Bus A</cim:IdentifiedObject.name><cim:TopologicalNode.BaseVoltage rdf:resource="#_BV400"/><cim:TopologicalNode.ConnectivityNodeContainer rdf:resource="#_VLA"/></cim:TopologicalNode>
<cim:TopologicalNode rdf:ID="_NB"><cim:IdentifiedObject.name>Bus B</cim:IdentifiedObject.name><cim:TopologicalNode.BaseVoltage rdf:resource="#_BV380"/><cim:TopologicalNode.ConnectivityNodeContainer rdf:resource="#_VLB"/></cim:TopologicalNode>
<cim:TopologicalNode rdf:ID="_NC"><cim:IdentifiedObject.name>Bus C</cim:IdentifiedObject.name><cim:TopologicalNode.BaseVoltage rdf:resource="#_BV110"/><cim:TopologicalNode.ConnectivityNodeContainer rdf:resource="#_VLC"/></cim:TopologicalNode>
<cim:Terminal rdf:about="#_L1T1"><cim:Terminal.TopologicalNode rdf:resource="#_NA"/></cim:Terminal>
<cim:Terminal rdf:about="#_L1T2"><cim:Terminal.TopologicalNode rdf:resource="#_NB"/></cim:Terminal>
<cim:Terminal rdf:about="#_L2T1"><cim:Terminal.TopologicalNode rdf:resource="#_NA"/></cim:Terminal>
<cim:Terminal rdf:about="#_L2T2"><cim:Terminal.TopologicalNode rdf:resource="#_NB"/></cim:Terminal>
<cim:Terminal rdf:about="#_T1T1"><cim:Terminal.TopologicalNode rdf:resource="#_NB"/></cim:Terminal>
<cim:Terminal rdf:about="#_T1T2"><cim:Terminal.TopologicalNode rdf:resource="#_NC"/></cim:Terminal>
<cim:Terminal rdf:about="#_T2T1"><cim:Terminal.TopologicalNode rdf:resource="#_NB"/></cim:Terminal>
<cim:Terminal rdf:about="#_T2T2"><cim:Terminal.TopologicalNode rdf:resource="#_NC"/></cim:Terminal>
<cim:Terminal rdf:about="#_DT1"><cim:Terminal.TopologicalNode rdf:resource="#_NC"/></cim:Terminal>
<cim:Terminal rdf:about="#_KT1"><cim:Terminal.TopologicalNode rdf:resource="#_NC"/></cim:Terminal>
<cim:Terminal rdf:about="#_GT1"><cim:Terminal.TopologicalNode rdf:resource="#_NA"/></cim:Terminal>
</rdf:RDF>
